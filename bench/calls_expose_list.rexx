/* Every procedure exposes one list of globals: orders against a warehouse's stock. */
globals = 'seed stock. price. cash shipped refused'
seed = 7
stock. = 20
cash = 0
shipped = 0
refused = 0
do item = 0 to 199
  price.item = 5 + pick(40)
end
do 150000
  item = pick(200)
  call order item, 1 + pick(6)
  if stock.item < 4 then call restock item
end
say cash shipped refused
exit

pick: procedure expose (globals)
  seed = (seed * 1366 + 150889) // 714025
  return seed % 25 // arg(1)

order: procedure expose (globals)
  parse arg item, quantity
  if stock.item < quantity then do
    refused = refused + 1
    return
  end
  stock.item = stock.item - quantity
  shipped = shipped + quantity
  call book quantity * price.item
  return

restock: procedure expose (globals)
  parse arg item
  stock.item = stock.item + 25
  call book -20 * price.item
  return

book: procedure expose (globals)
  cash = cash + arg(1)
  return
