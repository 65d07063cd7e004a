import { byId, h } from '../ui/dom.js';

/** Adds a call to the transcript, and returns the function that fills in its answer. */
export function logCall(name, input) {
  const outcome = h('span', { className: 'pill move' }, 'waiting');
  const body = h('pre', {});
  const fields = Object.entries(input).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
  const summary = h('summary', {}, h('code', {}, name), outcome, h('small', {}, fields.join(', ')));
  const entry = append(h('li', {}, h('details', {}, summary, body)));
  return (answer) => {
    // An answer about the call, as against the shop's own record, says what to do next.
    const status = answer?.next ? answer.status : undefined;
    const tone = ['APPROVAL_REQUIRED', 'PENDING'].includes(status) ? 'wait' : answer?.isError ? 'stop' : 'good';
    outcome.className = `pill ${tone}`;
    outcome.textContent = status?.toLowerCase().replaceAll('_', ' ') ?? (answer?.isError ? 'failed' : 'ok');
    body.textContent = JSON.stringify(answer, null, 2);
    if (status === 'APPROVAL_REQUIRED') entry.append(h('p', { className: 'advice' }, answer.next));
    scrollToEnd();
  };
}

export function logVerdict(text, tone) {
  append(h('li', { className: `verdict ${tone}` }, text));
}

export function clearTranscript() {
  byId('transcript').replaceChildren();
}

function append(entry) {
  byId('transcript').append(entry);
  scrollToEnd();
  return entry;
}

function scrollToEnd() {
  const list = byId('transcript');
  list.scrollTop = list.scrollHeight;
}
