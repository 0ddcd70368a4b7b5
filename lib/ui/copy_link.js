// A click on the button may also confirm a number that was still being typed. The link then changes
// just after the click, and is copied again unless the visitor has moved on.
const SETTLING_MS = 3000;
const clickedAt = new WeakMap();

export default function ({ data: url, parentElement }) {
  const [button, box, copied, refused] = ["button", "input", ".copied", ".refused"].map((part) =>
    parentElement.querySelector(part),
  );

  function show(outcome) {
    copied.hidden = outcome !== copied;
    refused.hidden = box.hidden = outcome !== refused;
  }

  async function copy() {
    try {
      await navigator.clipboard.writeText(url);
      show(copied);
    } catch {
      show(refused);
      box.focus();
      box.select();
    }
  }

  button.onclick = () => {
    clickedAt.set(button, performance.now());
    for (const movedOn of ["pointerdown", "keydown"]) {
      document.addEventListener(movedOn, () => clickedAt.delete(button), { once: true, capture: true });
    }
    copy();
  };
  if (box.value !== url) {
    box.value = url;
    show(null);
    if (performance.now() - clickedAt.get(button) < SETTLING_MS) copy();
  }
}
