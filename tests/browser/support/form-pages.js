export const WATCH = `<script>
  window.seen = [];
  for (const type of ['input', 'change']) addEventListener(type, (event) => seen.push(event.composedPath()[0].value), true);
  window.answer = (event) => {
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(event.target));
    runs.push({ agent: event.agentInvoked, fields });
    if (event.agentInvoked) event.respondWith(Promise.resolve({ got: fields }));
  };
</script>`;
export const payment = (attributes = 'onsubmit="answer(event)"') => `
  <form toolname="pay_invoice" tooldescription="Pay an invoice" method="post" ${attributes}>
    <label>Amount <input name="amount" value="1"></label>
    <input type="hidden" name="account" value="main">
    <button>Pay</button>
  </form>`;
export const search = (attributes) => `
  <form toolname="search_items" tooldescription="Search the items" ${attributes}><input name="q"><button>Go</button></form>`;
export const LANDING = '<script type="application/ld+json">{"paid":true}</script>';
export const amountOf = (tab) => tab.page.$eval('>>> [name=amount]', (input) => input.value);
