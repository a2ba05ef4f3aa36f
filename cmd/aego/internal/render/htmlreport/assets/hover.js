const readout = /** @type {HTMLElement} */ (document.getElementById("readout"));
/** @param {number} n */
const count = (n) => n.toLocaleString("en");
/** @param {number} s */
const time = (s) => (Math.abs(s) < 0.1 ? Number((s * 1000).toFixed(1)) + " ms" : Number(s.toFixed(3)) + " s");
let current = 0;

/** @param {Stretch} s */
function describe(s) {
  const one = s.a === s.b;
  return [
    (one ? "Frame " + count(s.a) : "Frames " + count(s.a) + " to " + count(s.b)) + ", at " + (s.place ?? time(s.wall)),
    one ? "took " + time(s.peak) : "longest " + time(s.peak) + " (frame " + count(s.at) + (s.peakPlace ? ", at " + s.peakPlace : "") + ")",
    "steps " + (s.fewest === s.steps ? s.steps : s.fewest + " to " + s.steps) + ", dropped " + count(s.dropped),
    "behind: game " + time(s.game) + ", fixed " + time(s.fixed),
  ].join("\n");
}

/** @type {(plot: HTMLElement, index: number, y?: number) => void} */
function show(plot, index, y) {
  current = Math.max(0, Math.min(stretches.length - 1, index));
  for (const cursor of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".cursor"))) {
    cursor.style.left = (100 * current) / stretches.length + "%";
    cursor.style.width = 100 / stretches.length + "%";
  }
  document.body.classList.add("reading");
  readout.hidden = false;
  readout.textContent = describe(stretches[current]);
  const box = plot.getBoundingClientRect();
  const x = box.left + (box.width * (current + 0.5)) / stretches.length;
  const fits = x + 16 + readout.offsetWidth < innerWidth - 16;
  readout.style.left = Math.max(4, fits ? x + 16 : x - 16 - readout.offsetWidth) + "px";
  readout.style.top = Math.max(4, Math.min((y ?? box.top) + 12, innerHeight - readout.offsetHeight - 4)) + "px";
}

function hide() {
  document.body.classList.remove("reading");
  readout.hidden = true;
}

// A spike may be one pixel wide, so the pointer takes the longest hitch within a few.
/** @type {(box: DOMRect, x: number) => number} */
function indexAt(box, x) {
  /** @param {number} px */
  const at = (px) => Math.max(0, Math.min(stretches.length - 1, Math.floor(((px - box.left) / box.width) * stretches.length)));
  let best = at(x);
  for (let i = at(x - 4); i <= at(x + 4); i++) {
    if (stretches[i].hit && stretches[i].peak > stretches[best].peak) best = i;
  }
  return best;
}

for (const plot of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".plot"))) {
  plot.addEventListener("pointermove", (e) => show(plot, indexAt(plot.getBoundingClientRect(), e.clientX), e.clientY));
  plot.addEventListener("pointerleave", hide);
  plot.addEventListener("blur", hide);
  plot.addEventListener("keydown", (e) => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[e.key];
    if (move) {
      e.preventDefault();
      show(plot, current + move);
    }
  });
}
