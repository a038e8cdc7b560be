import type { PageData } from '../data.ts';
import { analysisPage } from './analysis/page.ts';
import { auditPage } from './audit/page.ts';
import { el } from './dom.ts';
import { mountDrawer } from './drawer.ts';
import { content, heading, inputNotes } from './frame.ts';
import { navigation } from './navigation.ts';
import type { Page } from './page.ts';
import { restoreTheme } from './theme.ts';
import { toolPicker } from './tool-picker.ts';
import { trialPage } from './trial/page.ts';

function pageOf(data: PageData): Page {
  if (data.kind === 'trial') return trialPage(data);
  return data.kind === 'audit' ? auditPage(data) : analysisPage(data);
}

restoreTheme();
const data: PageData = JSON.parse(document.getElementById('data')?.textContent ?? '');
const page = pageOf(data);
const main = content(data, page);

document.body.append(
  heading(data, page),
  el('div', { class: 'bar' }, data.tools.length > 1 && toolPicker(data.tools), navigation(main)),
  main,
  el('footer', {}, inputNotes(data)),
);
mountDrawer(page.evidenceOf);
