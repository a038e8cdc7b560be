/** The settings of a part of the config, or undefined while it is off. `true` means that none is tuned. */
export function settingsOf<Settings extends object>(
  value: boolean | Settings | undefined,
): Partial<Settings> | undefined {
  return value === true ? {} : value || undefined;
}

export const listOf = (value: string | string[]): string[] => (typeof value === 'string' ? [value] : value);
