const MAX_TEXTS = 10_000;

/** The results of many files hold equal strings, and a message from a thread brings a copy for each place. This makes them one. */
export class SharedTexts {
  private readonly known = new Map<string, string>();

  shareIn(value: object): void {
    for (const [key, inner] of Object.entries(value)) {
      if (typeof inner === 'object' && inner !== null && !ArrayBuffer.isView(inner)) this.shareIn(inner);
      else if (typeof inner === 'string') Reflect.set(value, key, this.shared(inner));
    }
  }

  private shared(text: string): string {
    if (this.known.size === MAX_TEXTS) this.known.clear();
    const same = this.known.get(text) ?? text;
    this.known.set(same, same);
    return same;
  }
}
