# What a build of version 0.1.0 found for random texts, in a random catalog of words that are easily confused.
# These are recorded answers, so never edit them. Each table is its name, its description and its columns.

tables:
  - [orderssuplier, to chat the border, sales2024_order, theme]
  - [chatorders, all companies that reached, table_theme, deal]
  - [orderreached, to supplier to deals, breach_table, deals]
  - [order_deals, with boatpermit all like, like_hermit, breach]
  - [breaches_from, that orders with boatpermit, like_permit, hermit]
  - [hermit_meal, all meal that order, meal_meal, suplier]
  - [breachessupplier, of breaches all items, table_permit, hermit]
  - [companies_like, the border of border, meal_ordered, deals]
  - [border_company, of hermit to permit, theme_supplier, items]
  - [breach_from, that supplier all hermit, deals_breaches, companies]
  - [order_supplier, all orders of deals, table_suplier, orders]
  - [breachesitems, of breaches to ordered, theme_border, hermit]
  - [orderborder, with boatpermit to boatpermit, breach_company, boatpermit]
  - [border_reached, that supplier the suplier, order_ordered, orders]
  - [fromsuplier, the supplier all hermit, deal_company, deal]
  - [like_breach, of boatpermit all border, chat_sales2024, theme]
  - [frommeal, the permit the border, table_deal, supplier]
  - [bordertheme, that orders with table, breaches_hermit, company]
  - [supliersupplier, of hermit with sales2024, order_boatpermit, company]
  - [reached_hermit, of chat the from, theme_company, like]
  - [companies_theme, to meal the theme, orders_supplier, items]
  - [deal_companies, of border the items, order_orders, theme]
  - [chatsuplier, that suplier with breaches, table_order, orders]
  - [company_deals, all boatpermit all breach, table_sales2024, reached]
  - [suplierbreach, all breach to boatpermit, deal_table, companies]
  - [itemsordered, that reached with from, table_chat, orders]
  - [orderschat, all reached with from, table_meal, from]
  - [companychat, the from of deal, items_boatpermit, deal]
  - [like_like, of order to suplier, orders_chat, deals]
  - [companies_items, to company of reached, deals_permit, sales2024]

found:
  breaches:
    [
      breaches_from,
      breach_from,
      like_breach,
      breachesitems,
      breachessupplier,
      bordertheme,
      order_deals,
      orderborder,
      orderreached,
      chatsuplier,
      company_deals,
      suplierbreach,
    ]
  xhat:
    [
      like_like,
      like_breach,
      itemsordered,
      chatorders,
      bordertheme,
      breach_from,
      chatsuplier,
      hermit_meal,
      breaches_from,
      orderssuplier,
      border_reached,
      reached_hermit,
    ]
  com:
    [
      companychat,
      company_deals,
      border_company,
      companies_like,
      deal_companies,
      companies_items,
      companies_theme,
      bordertheme,
      breach_from,
      fromsuplier,
      orderborder,
      suplierbreach,
      reached_hermit,
      supliersupplier,
      chatorders,
    ]
  chat chat: [chatorders, chatsuplier, like_like, like_breach, itemsordered, orderssuplier, reached_hermit]
  to boatpermit: [orderborder, suplierbreach]
  deal the boatpxrmit: [companychat]
  permit_breaches: [breaches_from, breachessupplier]
  likehermit: [order_deals]
  of table from: [companychat, reached_hermit]
  deals:
    [
      order_deals,
      company_deals,
      deal_companies,
      like_like,
      breach_from,
      orderreached,
      companies_like,
      companies_items,
      frommeal,
      chatorders,
      companychat,
      fromsuplier,
      suplierbreach,
      order_supplier,
    ]
  sal: [like_breach, company_deals, orderssuplier, companies_items, supliersupplier]
  like meal: [companies_like]
  the border:
    [
      border_company,
      border_reached,
      breachesitems,
      orderssuplier,
      frommeal,
      like_breach,
      companies_like,
      deal_companies,
    ]
  company of boatprmit: [companychat, supliersupplier]
  sales2024_theme: [like_breach, orderssuplier]
  tablesuplier: [order_supplier, suplierbreach, supliersupplier]
  of meal reached: [companies_items]
  cha: [chatorders, chatsuplier, like_like, like_breach, itemsordered, orderssuplier, reached_hermit]
  permit breach:
    [
      breaches_from,
      breachessupplier,
      reached_hermit,
      breach_from,
      breachesitems,
      order_deals,
      bordertheme,
      companies_items,
    ]
  with orders:
    [orderschat, order_deals, chatsuplier, itemsordered, supliersupplier, bordertheme, breaches_from]
  permit with dexls: [order_deals]
  permit_order:
    [
      breaches_from,
      order_deals,
      hermit_meal,
      border_company,
      breachesitems,
      supliersupplier,
      bordertheme,
      frommeal,
    ]
  orderordered: [border_reached]
  with chat orders: [chatsuplier, itemsordered, bordertheme, breaches_from]
  order:
    [
      order_deals,
      order_supplier,
      orderschat,
      orderborder,
      orderreached,
      orderssuplier,
      chatsuplier,
      border_reached,
      deal_companies,
      supliersupplier,
      like_like,
      itemsordered,
      companies_like,
      companies_theme,
      bordertheme,
      hermit_meal,
      breaches_from,
      breachesitems,
    ]
  fro:
    [frommeal, breach_from, fromsuplier, breaches_from, orderschat, companychat, itemsordered, reached_hermit]
  items companies: [companies_items, companies_theme, deal_companies, border_company]
  that items: [itemsordered]
  permit of orderx: [breachesitems, supliersupplier]
  meal_meal: [hermit_meal]
  tablechat: [itemsordered, chatorders, chatsuplier]
  all table like: [like_breach, order_deals]
  orders:
    [
      orderschat,
      order_deals,
      orderssuplier,
      order_supplier,
      like_like,
      chatsuplier,
      itemsordered,
      border_reached,
      deal_companies,
      companies_theme,
      supliersupplier,
      bordertheme,
      hermit_meal,
      breaches_from,
    ]
  ord:
    [
      orderschat,
      order_deals,
      orderborder,
      orderreached,
      orderssuplier,
      order_supplier,
      like_like,
      chatsuplier,
      itemsordered,
      border_reached,
      companies_like,
      deal_companies,
      companies_theme,
      supliersupplier,
      bordertheme,
      hermit_meal,
      breaches_from,
      breachesitems,
    ]
  from permit: [breaches_from, frommeal]
  that breach: [breach_from, breaches_from, bordertheme, chatsuplier]
  orders_from: [breaches_from, orderschat, itemsordered]
  mealordered: [companies_like]
  the breaches ordered: [breachesitems]
  reached:
    [border_reached, reached_hermit, company_deals, chatorders, orderschat, itemsordered, companies_items]
  itemx: [companies_items, companychat, border_company, companies_theme, deal_companies, breachessupplier]
  mea: [hermit_meal, orderschat, companies_like, companies_theme]
  deal chat: [chatorders, like_like]
  all breaches: [breach_from, like_breach, breachessupplier, order_deals, company_deals, suplierbreach]
  theme the tabe:
    [
      companies_theme,
      chatorders,
      like_breach,
      breachesitems,
      orderssuplier,
      border_company,
      deal_companies,
      reached_hermit,
    ]
  deal_from: [breach_from, frommeal, fromsuplier, companychat]
  tabletheme: [chatorders]
  theme:
    [
      companies_theme,
      chatorders,
      like_breach,
      breachesitems,
      orderssuplier,
      border_company,
      deal_companies,
      reached_hermit,
    ]
  eals:
    [
      order_deals,
      company_deals,
      like_like,
      breach_from,
      orderreached,
      companies_like,
      companies_items,
      order_supplier,
    ]
  dea:
    [
      order_deals,
      company_deals,
      deal_companies,
      frommeal,
      like_like,
      chatorders,
      breach_from,
      companychat,
      fromsuplier,
      orderreached,
      suplierbreach,
      companies_like,
      companies_items,
      order_supplier,
    ]
  reached deal: [company_deals, chatorders, companies_items]
  company that companie: [breach_from, chatorders]
  ordered_border: [border_reached, breachesitems, companies_like]
  tabledeal: [frommeal, deal_companies]
  the hermit breaches: [breachesitems]
  boatpermit:
    [
      companychat,
      orderborder,
      supliersupplier,
      like_breach,
      order_deals,
      breaches_from,
      company_deals,
      suplierbreach,
    ]
  deas:
    [
      order_deals,
      company_deals,
      deal_companies,
      frommeal,
      like_like,
      chatorders,
      breach_from,
      companychat,
      fromsuplier,
      orderreached,
      suplierbreach,
      companies_like,
      companies_items,
      order_supplier,
    ]
  like boatpermit: [like_breach, order_deals, breaches_from]
  of company: [border_company, companychat, reached_hermit, supliersupplier, companies_items]
  items of cxmpanies: [companies_items, deal_companies]
  from_reached: [reached_hermit, orderschat, itemsordered]
  of supplier deal: [order_supplier, like_like]
  ordered: [border_reached, companies_like, breachesitems]
