// Users' text only ever goes in as textContent.
function made(tag, text, parent) {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  return element;
}

function menu(column, role, data, cell, setTriggerValue) {
  const select = made("select", "", cell);
  for (const [key, label] of data.roles) select.add(new Option(label, key, false, key === role));
  select.setAttribute("aria-label", `Role of ${column}`);
  select.disabled = data.fixed;
  select.onchange = () => setTriggerValue("role", [column, select.value]);
}

export default function ({ data, parentElement, setTriggerValue }) {
  const frame = parentElement.querySelector(".frame");
  const focused = [...frame.querySelectorAll("select")].indexOf(parentElement.activeElement);
  const scrolled = frame.scrollLeft;
  const table = document.createElement("table");
  const head = table.createTHead();
  const [menus, names] = [head.insertRow(), head.insertRow()];
  const body = table.createTBody();
  const rows = data.rows.map(() => body.insertRow());
  data.columns.forEach(([column, role], at) => {
    const cells = [made("td", "", menus), made("th", column, names)];
    cells.push(...rows.map((row, n) => made("td", data.rows[n][at] ?? "", row)));
    menu(column, role, data, cells[0], setTriggerValue);
    cells[1].scope = "col";
    cells[1].title = column;
    for (const cell of cells) cell.dataset.role = role;
  });
  frame.replaceChildren(table);
  // A new table opens with its score in view. One that is only redrawn stays where it was.
  const columns = JSON.stringify(data.columns.map(([column]) => column));
  const score = names.querySelector('[data-role="score"]');
  const reaching = score ? score.offsetLeft + score.offsetWidth - frame.clientWidth : 0;
  frame.scrollLeft = frame.dataset.columns === columns ? scrolled : reaching;
  frame.dataset.columns = columns;
  frame.querySelectorAll("select")[focused]?.focus({ preventScroll: true });
}
