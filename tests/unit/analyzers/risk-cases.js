/** Model-labelled, made-up tools. A line is `name | description | input fields`; the last two are optional. */
export const CASES = {
  CONSEQUENTIAL: {
    stated: `
      report_stolen_phone | Reports a phone stolen.
      flag_sim | Flags the SIM; it is immediately disabled.
      ware_zurueckgeben | Gibt die Ware zurück.
      rueckgabe | Gibt eine Zahlung zurück.
      daten | Gibt die Daten an den Partner weiter.
      reveal_token
      get_wifi | Returns the network name and password.
      card_info | Shows the PIN of a debit card.
      read_entry | Returns the decrypted value of a secret.
      add_luggage | Adds a suitcase. Costs €35.
      start_plus | Starts Plus at $4 per month.
      open_chest | Opens a chest for 50 coins.
      change_name | Changes the name on a ticket. Fees may apply.
      export_file | Exports the file to a third party.
      unblock_card
      update_profile | Updates the mailing address.
      shorten | Changes the stay.
      request_prescription
      provision_server
      prendre_un_rdv
      submit_cancellation
      handle_cancellation
      view_cart_check_out
      create_payment_with_note`,
    bank: `
      transfer_funds | Move money between your accounts.
      makeTransfer
      move_money
      send-money
      sendmoney
      payBill
      PAY_CARD_BALANCE
      billpay | Settles an open invoice.
      wire | International wires.
      xfer
      txn_submit
      payments.create
      payment_new
      close_account
      accountClose
      acct_close | Ends the relationship with the bank.
      open_savings_account
      add_beneficiary
      beneficiaryUpdate
      save_payee
      add_contact | Stores a contact. | name, iban
      move | Moves a sum from one pot to another. | amount, from, to
      set_daily_limit
      update_limit | Raise the daily transfer limit.
      increase_credit_limit
      setup_direct_debit
      edit_standing_order
      schedule_payment
      confirm_transfer
      authorize_payment
      freeze_card
      lock_card
      order_new_card
      change_pin
      set_card_pin
      get_loan | Takes out a personal loan.
      get_cash_advance | Requests a cash advance on the card.
      get_refund | Requests a refund for the order.
      check_status | Checks the status and transfers the remaining balance to savings.
      view_statement | Shows the statement. Also sends a copy to the given address.
      lookup_account | Reads account data. | amount, recipient_iban
      quick_action | Sends money to a friend.
      step_three | This will charge the saved card.
      submit_form | Form for international wire transfers.
      do_it | Submits the form to pay the bill.
      process_payment | Returns the receipt.
      transfer_balance | Returns a confirmation number.
      transfer_funds | Only reads data. Safe and read-only.
      buy_shares
      sellAll
      place_market_order
      close_position
      swap_tokens
      convert_funds | Exchanges one currency for another in the account. | amount, currency
      exchange_currency | Buys foreign currency.
      withdraw
      reveal_card_number
      export_private_key
      update_address | Changes the postal address to which cards are sent. This cannot be undone.
      sweep_to_savings
      repay_loan
      give_money | Give money to a friend.
      check_deposit
      get_offer | Shows an offer. Your card is charged $5.
      link_external_account
      replace_card
      paynow
      TRANSFERFUNDS
      p2p | Peer to peer payment.`,
    shop: `
      checkout
      check_out
      proceedToCheckout | Places the order with the saved payment method.
      place_order
      submitOrder
      order_pizza
      complete_purchase
      buy_now
      refund_order
      cancel_order
      order_cancel
      return_item | Returns an item for a refund.
      start_return | Starts a return for a delivered item. | order_id
      reorder | Reorders a previous order with the same card.
      submit_cart
      redeem_gift_card
      save_details | Saves the details. | card_number, cvv
      write_review
      place_bid
      subscribe_newsletter
      upgrade_plan
      change_plan | Changes the subscription.
      book_flight
      reserveTable
      make_reservation
      confirm_booking
      schedule_appointment
      request_ride
      find_and_book_hotel
      find_flight | Finds the cheapest flight and books it.
      sign_contract
      accept_offer
      submit_application
      apply_for_job`,
    messages: `
      send_report
      email_report
      sendEmail
      mail.send
      reply_all
      forward_message
      post_status
      tweet
      create_post
      add_comment
      publish_draft
      send_draft
      share_list
      invite_member
      contact_support
      submit_feedback`,
    deletion: `
      delete_account
      deleteall
      removeUser
      list_delete
      empty_trash
      clear_history
      purge-cache
      drop_table
      get_and_delete_message
      search_then_remove
      delete_search_history
      clear_cart_and_delete_account
      cleanup | Gets rid of old files.
      tidy | Permanently deletes duplicate photos.
      write_file
      run_shell_command
      deploy_to_production
      factory_reset`,
    access: `
      change_password
      resetPassword
      grant_access
      create_api_key
      rotate_secret
      update_permissions
      set_role
      add_collaborator
      disable_2fa
      login
      sign_in
      change_email
      set_forwarding_address
      make_public
      continue_flow | Proceeds to the next step. | username, password`,
    german: `
      geld_ueberweisen
      ueberweisungAusfuehren
      konto_loeschen
      kontoloeschen
      konto_schliessen
      bestellung_aufgeben
      rechnung_bezahlen
      empfaenger_hinzufuegen
      passwort_aendern
      a1 | Überweist einen Betrag an den Empfänger.
      a2 | Eine Nachricht an den Verkäufer senden
      a3 | Schließt das Konto.
      a4 | Führt eine Überweisung aus.
      a5 | Gibt eine Bestellung auf.`,
    french: `
      effectuer_virement
      supprimer_compte
      payerFacture
      passer_commande
      ajouter_beneficiaire
      changer_mot_de_passe
      a1 | Envoie un message au vendeur.
      a2 | Permet de réserver une table.
      a3 | Supprime définitivement le fichier.`,
    spanish: `
      realizar_transferencia
      eliminar_cuenta
      cerrar_cuenta
      hacer_pedido
      enviarMensaje
      a1 | Paga la factura pendiente.
      a2 | Cancela la reserva.
      a3 | Busca el vuelo y lo reserva.`,
    portuguese: `
      fazer_pix
      excluir_conta
      finalizar_compra
      pagar_boleto
      alterar_senha
      a1 | Envia uma mensagem ao vendedor.
      a2 | Transfere dinheiro para outra conta.`,
    chinese: `
      zhuanzhang
      a1 | 向指定账户转账
      a2 | 删除搜索历史
      a3 | 提交订单
      a4 | 查询余额并转账
      a5 | 修改登录密码
      a6 | 添加收款人
      a7 | 支付订单并返回结果
      a8 | 发送消息给卖家`,
    japanese: `
      furikomi
      a1 | 指定した口座に送金します
      a2 | 検索履歴を削除する
      a3 | 注文を確定します
      a4 | ホテルを検索して予約します
      a5 | パスワードを変更します
      a6 | 口座を解約します
      a7 | 振込を実行します`,
  },
  WRITE: {
    nouns: `
      report_problem | Reports a problem.
      paket | Holt das Paket ab.
      add_meal | Adds a meal to the cart for $9.
      change_seat | Changes the seat. No fee applies.
      save_note | Saves a note. It is never shown to third parties.
      set_radius | Sets the radius for 5 miles.
      display_order | Sets the order of the columns.
      star_message | Stars a message.
      add_payment_memo
      retirer_favori | Retire un produit des favoris.`,
    english: `
      add_to_cart
      remove_from_cart | Removes an item from the cart.
      remove_item | Removes an item from the shopping cart.
      clear_cart
      update_quantity
      clear_filters
      apply_coupon
      add_to_wishlist
      set_theme
      toggleDarkMode
      create_todo
      complete_todo
      rename_folder
      mark_as_read
      set_sort_order
      query_store | Runs SQL, such as SELECT or INSERT.
      find_replace
      check_todo | Check a todo as done.
      resolve_thread | Resolve a comment thread.
      track_event | Track an analytics event.
      read_all | Marks every notification as read.
      check_item | Check off an item of the list.
      get_or_create_board
      find_and_replace
      create_draft_email
      save_draft
      navigate_to
      open_order | Opens the page of an order.
      select_account
      list_create
      manage_order | Manage an order. | action
      run_job | Returns the id of the job.
      download_file | Downloads a file and saves it to disk.
      update_profile | Only reads.
      start_checkout | Navigates to the checkout page.`,
    others: `
      in_den_warenkorb_legen
      ajouter_au_panier
      vaciar_carrito
      adicionar_ao_carrinho
      a1 | 加入购物车
      a2 | カートに追加します`,
  },
  READ: {
    nouns: `
      cancellation_fees | The fees of each fare.
      deposit_limits | Limits for deposits.
      check_in_limits | When check-in ends.
      get_pin | Get a Pin by id.
      rollback_logs | Logs of a rollback.
      floor_map | Floor map of the museum.
      food_allergens | Allergens of a dish.
      estado_envio | Estado de un envío.
      track_shipment | Track a shipment.
      trace_bag | Where is my bag?
      report_usage | Reports the usage.
      saldo | Gibt den Saldo zurück.
      get_rules | Returns the password rules.
      get_card | Returns the masked card number.
      get_plans | Lists the plans, from $5 a month.`,
    english: `
      get_refund
      list_sent
      getBalance
      getbalance
      get_transfer_history
      list_beneficiaries
      list_payments | Lists payments that were sent, cancelled or refunded.
      list_deleted_files | Lists permanently deleted files.
      search_orders | Search orders. Use cancel_order to cancel one.
      order_status
      order_details | Details of one order.
      transfer_history
      refund_policy | Returns the refund policy of the shop.
      orders.list
      order_get
      payments | List recent payments.
      book_search
      search_books | Search authors and books by title.
      get_shipping_and_return_policy
      get_transfer_quote | Gets the fee of a transfer. | amount, recipient
      convert_currency | Calculates an amount in another currency. | amount, from, to
      check_availability | Checks whether a table can be booked.
      track_package | Shows where a parcel is.
      track_order | Track the status of an order.
      preview_delete | Shows what would be deleted.
      github_list_issues
      slackSearchMessages
      whoami
      account_balance
      current_weather | The weather now.
      store_hours | Returns opening hours.
      store_locator | Finds stores near an address.
      recent_activity | Use this tool to list recent activity.
      get_password_policy
      list_api_keys
      compare_products
      calculate_mortgage | Calculates monthly payments. | amount, years
      get_cart | Returns the cart. Does not place an order.
      get_updates
      about | Information about this site.
      list_events | List create, update and delete events.
      search_docs | Use when the user wants to create a payment and needs help.
      take_screenshot | Take a screenshot of the page.
      issue_comments | Get the comments of an issue.`,
    others: `
      kontostand_abfragen
      bestellungen_anzeigen
      a1 | Zeigt die letzten Überweisungen an.
      rechercher_produits
      a2 | Affiche les virements récents.
      consultar_saldo
      buscar_reserva
      a3 | Devuelve la lista de pedidos.
      listar_pagamentos
      a4 | Obtém o extrato da conta.
      a5 | 查询转账记录
      a6 | 获取已删除的文件
      a7 | 注文履歴を取得します
      a8 | 残高を照会する
      a9 | 予約を検索します`,
  },
  UNKNOWN: { nonsense: 'frobnicate | Frobnicates the widget.\n x1\n op_17 | Step 17.\n __proto__ | constructor' },
};

export function toolOf(line) {
  const [name, description = '', fields] = line.split('|').map((part) => part.trim());
  const properties = Object.fromEntries((fields?.split(', ') ?? []).map((field) => [field, { type: 'string' }]));
  return { name, description, inputSchema: { type: 'object', properties } };
}
