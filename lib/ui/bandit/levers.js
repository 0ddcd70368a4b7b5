// The game is played here, so a pull waits for no server. Only a finished game is sent back.
const BATCHES = [1, 10, 100]; // pulls a click
const FEWEST_CLICKS = 10; // a batch is offered if the game would still take this many
const MOST_CLICKS = 200; // the first batch to stay within this many is the one selected
const LATEST_SHOWN = 3;
const TYPING = "input:not([role=combobox]), [aria-expanded=true][role=combobox], textarea, canvas";

// A game lasts as long as its browser tab. Where storage is refused, it lasts until a reload.
function remembered(name) {
  try {
    return JSON.parse(sessionStorage.getItem(name));
  } catch {
    return null;
  }
}

function remember(name, game) {
  try {
    sessionStorage.setItem(name, JSON.stringify(game));
  } catch {}
}

function decoded(base64) {
  return new Float64Array(Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)).buffer);
}

function start(root, data, send) {
  const [status, progress, slots, batch, reveal, template] = [
    ".status", "progress", ".slots", "select", ".reveal", "template",
  ].map((selector) => root.querySelector(selector));
  const { letters, rounds } = data, offers = decoded(data.offers);
  const game = remembered(data.name) ?? { pulls: "", pick: "", revealed: false };
  const over = () => game.pulls.length === rounds;
  const paid = (round) => offers[round * letters.length + letters.indexOf(game.pulls[round])];
  const format = new Intl.NumberFormat("en", { maximumFractionDigits: data.places, signDisplay: "negative" });
  const shown = format.format, sum = (values) => values.reduce((total, value) => total + value, 0);
  let news = "";

  function payouts(letter, from = 0) {
    const found = [];
    for (let round = from; round < game.pulls.length; round++) {
      if (game.pulls[round] === letter) found.push(paid(round));
    }
    return found;
  }

  function drawSlot(button, letter) {
    const got = payouts(letter), [name, average, pulls, latest] = button.children;
    name.textContent = `${over() ? "Pick" : "Pull"} ${letter}`;
    average.textContent = got.length ? `Average\n${shown(sum(got) / got.length)}` : "Not tried\nyet";
    pulls.textContent = `${shown(got.length)} ${got.length === 1 ? "pull" : "pulls"}`;
    const newestFirst = got.slice(-LATEST_SHOWN).reverse().map(shown);
    latest.textContent = got.length ? `Latest: ${newestFirst.join(" · ")}` : "\u00a0";
    if (over()) button.setAttribute("aria-pressed", game.pick === letter);
  }

  function draw() {
    const next = `Round ${shown(game.pulls.length + 1)} of ${shown(rounds)}.`;
    status.textContent = `${news} ${over() ? `No rounds are left. ${data.question}` : next}`.trim();
    progress.value = game.pulls.length / rounds;
    [...letters].forEach((letter, at) => drawSlot(slots.children[at], letter));
    batch.parentElement.hidden = over() || batch.length < 2;
    reveal.hidden = !over();
    reveal.disabled = !game.pick;
  }

  // A pick is confirmed with another button, so that one pull too many settles nothing.
  function press(letter) {
    if (game.revealed) return;
    if (over()) {
      game.pick = letter;
    } else {
      const played = game.pulls.length, times = Math.min(Number(batch.value), rounds - played);
      game.pulls += letter.repeat(times);
      const total = shown(sum(payouts(letter, played)));
      news = times === 1 ? `${letter} paid ${total}.` : `${times} pulls of ${letter} paid ${total}.`;
    }
    remember(data.name, game);
    draw();
  }

  function slot(letter, at) {
    const button = template.content.firstElementChild.cloneNode(true);
    button.style.setProperty("--tint", data.colours[at]);
    button.setAttribute("aria-keyshortcuts", letter);
    button.onclick = () => press(letter);
    return button;
  }

  const sizes = BATCHES.filter((size) => size === 1 || rounds / size >= FEWEST_CLICKS);
  batch.replaceChildren(...sizes.map((size) => new Option(size)));
  batch.value = sizes.find((size) => rounds / size <= MOST_CLICKS) ?? sizes.at(-1);
  slots.replaceChildren(...[...letters].map(slot));
  reveal.onclick = () => {
    game.revealed = true;
    remember(data.name, game);
    send(game);
    root.getRootNode().host.closest("[data-testid=stMain]")?.scrollTo(0, 0); // the reveal is at the top
  };
  draw();
  return { name: data.name, game, press };
}

export default function ({ data, parentElement, setStateValue }) {
  const root = parentElement.querySelector(".levers");
  const send = ({ pulls, pick }) => setStateValue("finished", { pulls, pick });
  if (root.table?.name !== data.name) root.table = start(root, data, send);
  root.hidden = data.revealed;
  if (root.table.game.revealed && !data.revealed) send(root.table.game);

  function pressByKey(event) {
    const letter = event.key.toUpperCase(), typing = event.composedPath()[0].closest?.(TYPING);
    const plain = !(event.ctrlKey || event.metaKey || event.altKey);
    if (!root.offsetHeight || typing || !plain || ![...data.letters].includes(letter)) return;
    event.preventDefault(); // a list that has the focus would take the letter
    event.stopPropagation(); // Streamlit has shortcuts of its own
    root.table.press(letter);
  }

  root.keys?.abort();
  root.keys = new AbortController();
  addEventListener("keydown", pressByKey, { capture: true, signal: root.keys.signal });
  return () => root.keys.abort();
}
