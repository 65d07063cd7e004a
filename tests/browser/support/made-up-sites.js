// Made-up pages, in the shapes of real shops and booking sites.

/** Its cart is on no screen, as on a catalog page. `get_cart` has no hint. */
export const STORE = `<title>Made-up Store</title><h1>Catalog</h1>
  <div id="products"></div><button id="buy" onclick="orders.push('by hand')">Buy now</button>
  <script>
    window.orders = [];
    window.quantity = 1;
    for (let n = 1; n < 9; n++) products.insertAdjacentHTML('beforeend', '<div><h3>Lamp ' + n + '</h3><p>' + n + '9 PLN</p></div>');
    const sum = () => (quantity * 149).toLocaleString('en-US') + ' PLN';
    tool('get_cart', { description: 'Returns the cart and its total.', annotations: window.hints,
      execute: () => ({ content: [{ type: 'text', text: quantity + '× Charger = ' + sum() + '\\nTotal: ' + sum() }] }) });
    tool('update_cart_item', { description: 'Changes the quantity of a cart item.', execute: (input) => void (quantity = input.quantity) });
    tool('checkout', { description: 'Places an order from the cart.', execute: () => void orders.push(quantity * 149) });
  </script>`;

export const BUYER = { name: 'Ada Example', address: '1 Made-up Street', email: 'ada@example.org' };

/** A form that says nothing of the hotel, beside a summary that does, and things that change by themselves. */
export const HOTEL = `<title>Made-up Hotels</title><style>.row { display: flex; justify-content: space-between }</style>
  <nav>Rooms from $20</nav><h1>Complete your stay</h1>
  <form id="booking" toolname="complete_booking" tooldescription="Completes the reservation of the selected hotel.">
    <label>Guest <input id="guest" name="guest"></label><button id="confirmIt">Confirm reservation</button>
  </form>
  <aside><h3>Seaview Hotel</h3>
    <div class="row"><span>Dates</span><span id="dates">Apr 1 - Apr 4</span></div>
    <div class="row"><span>Total</span><b id="total">$330</b></div>
    <p>Held for <span id="left">09:59</span></p><p id="now"></p><div class="ad-slot" id="pitch">Kettles at $19</div>
    <p>Card 4111 1111 1111 1111, expires 3 May</p>
  </aside>
  <script>
    window.orders = [];
    window.ticks = 0;
    setInterval(() => {
      left.textContent = '09:' + String(59 - (++ticks % 60)).padStart(2, '0');
      now.textContent = new Date().toLocaleTimeString();
      pitch.textContent = 'Kettles at $' + ticks;
    }, 50);
    booking.onsubmit = (event) => {
      event.preventDefault();
      orders.push(guest.value);
      if (event.agentInvoked) event.respondWith(Promise.resolve('Booked'));
    };
  </script>`;

export const ordersOf = (tab) => tab.page.evaluate('orders');
