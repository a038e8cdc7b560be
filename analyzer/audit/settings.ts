import { isWantedSource, type Settings } from '../settings.ts';
import { hookName } from './hook-name.ts';

export interface AuditSettings extends Settings {
  programs?: string[];
}

export const isFiltered = ({ sources, programs = [] }: AuditSettings): boolean => sources.length + programs.length > 0;

export const isWantedCommand = (settings: AuditSettings, source: string): boolean =>
  isWantedSource(settings, source) && isWantedSource({ sources: settings.programs ?? [] }, source);

/** A hook goes by its event, and by the programs that its command runs. */
export function isWantedHook(settings: AuditSettings, event: string, command: string): boolean {
  if (!isFiltered(settings)) return true;
  const { programs } = hookName(command);
  const keeps = (sources: string[], names: string[]) =>
    sources.length === 0 || names.some((name) => isWantedSource({ sources }, name));
  return keeps(settings.sources, [event, ...programs]) && keeps(settings.programs ?? [], programs);
}
