/** The text of the Rules view as a person sees it. */
export function shownRules(panel) {
  // biome-ignore lint/performance/useDomNodeTextContent: text that is hidden must not count
  return panel.$eval('#view-rules', (view) => view.innerText);
}
