// Brings a result that an earlier release saved into today's shape. Today's own comes back as it is.
import type { Analysis } from '../analysis.ts';
import type { Audit } from '../audit/result.ts';
import type { Finding, FindingKind } from '../finding.ts';
import { listLineFindings } from '../findings/findings.ts';
import { itemsOf } from '../findings/items.ts';
import { spanOf } from '../findings/list.ts';

const NO_CONFIG = { tools: [], dismiss: [] };

/** The kinds of release 0.2 that any session could meet, whichever programs it ran. */
const MET_BY_ANY: FindingKind[] = ['not-found', 'hook-cut', 'unexplained-denial', 'hook-error'];

/** Its findings are worked out again from its lines and showings. */
export function currentAnalysis(saved: Analysis): Analysis {
  if (saved.findings && saved.setAside) return saved;
  const settings = { ...saved.settings, ...NO_CONFIG };
  return {
    ...saved,
    totals: { ...saved.totals, ahead: 0 },
    settings,
    ...listLineFindings({ ...saved, settings }),
    items: saved.items ?? itemsOf(saved),
    leftOut: [],
    partial: true,
  };
}

const currentFinding = (saved: Finding): Finding => ({
  ...saved,
  ...spanOf(saved.rows),
  milliseconds: null,
  among: MET_BY_ANY.includes(saved.kind) ? null : saved.subject,
});

export function currentAudit(saved: Audit): Audit {
  if (saved.setAside) return saved;
  const settings = { ...saved.settings, ...NO_CONFIG };
  return { ...saved, settings, findings: saved.findings.map(currentFinding), setAside: [], partial: true };
}
