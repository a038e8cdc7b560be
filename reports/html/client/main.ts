import type { PageData } from '../data.ts';
import { analysisPage } from './analysis/page.ts';
import { auditPage } from './audit/page.ts';
import { banner } from './cards.ts';
import { el } from './dom.ts';
import { mountDrawer, type Page } from './drawer.ts';
import { heading, inputNotes } from './frame.ts';
import { trialPage } from './trial/page.ts';

function pageOf(data: PageData): Page {
  if (data.kind === 'trial') return trialPage(data);
  return data.kind === 'audit' ? auditPage(data) : analysisPage(data);
}

const data: PageData = JSON.parse(document.getElementById('data')?.textContent ?? '');
const { overview, evidenceOf } = pageOf(data);

document.body.append(
  heading(data),
  el('main', {}, data.banners.map(banner), overview),
  el('footer', {}, inputNotes(data)),
);
mountDrawer(evidenceOf);
