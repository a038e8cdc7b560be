const MAX_TEXTS = 10_000;

/** A message from a thread brings a copy of a string for each place that holds it. This makes equal ones one again. */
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
