// Brings the picture beside this script to life. `data` comes from digits.py.
const root = document.currentScript.parentElement;
const picture = root.querySelector("img");
const [width, height] = data.size;
const dots = data.places[0];
const ZOOMED = 96; // pixels along each side of the enlarged digit
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PAGES = { PageUp: -1, PageDown: 1 };

function add(parent, name, style) {
  const element = parent.appendChild(document.createElement("div"));
  element.className = `digits-${name}`;
  element.style.cssText = style;
  return element;
}

// A copy of a live page arrives with the parts already added.
root.querySelectorAll(".digits-card, .digits-ring").forEach((part) => part.remove());
root.style.cssText = "display:flex;align-items:center;gap:8px;width:fit-content;background:white";
const map = root.querySelector(".digits-map") ?? add(root, "map", "position:relative;min-width:0");
map.append(picture);
picture.style.cssText = "display:block;max-width:100%;margin:0;cursor:crosshair";
map.tabIndex = 0;
map.role = "application";
map.ariaLabel = "Map of the digits. The arrow keys, Page Up and Page Down move from dot to dot.";
map.dataset.lmSuppressShortcuts = "true"; // or JupyterLab takes the arrow keys for itself
const ring = `position:absolute;width:10px;height:10px;translate:-50% -50%;border-radius:50%;
  border:2px solid black;box-shadow:0 0 0 2px white;pointer-events:none`;
const rings = data.places.map(() => add(map, "ring", ring));
const card = add(root, "card", "flex:none;width:130px;color:#222;font:14px/1.5 sans-serif");
const image = add(card, "image", `width:${ZOOMED}px;height:${ZOOMED}px;outline:1px solid #999;
  image-rendering:pixelated;background:url(${data.sheet}) 0 0/${ZOOMED * data.perRow}px`);
const words = add(card, "words", "white-space:pre-line;margin:8px 0");
words.role = "status";
add(card, "help", "font-size:12px;color:#555").textContent =
  "Point at a dot, or click the map and use the arrow keys.";

let current;
function choose(row) {
  current = row;
  rings.forEach(({ style }, panel) => {
    const [x, y] = data.places[panel][row];
    style.left = `${(100 * x) / width}%`;
    style.top = `${(100 * y) / height}%`;
  });
  const cell = [row % data.perRow, Math.floor(row / data.perRow)];
  image.style.backgroundPosition = cell.map((place) => `${-ZOOMED * place}px`).join(" ");
  words.textContent = `digit ${data.digits[row]}\ncluster ${data.clusters[row]}\nrow ${row}`;
}

// Choose the dot with the lowest cost, unless every cost is infinite.
function chooseCheapest(costs) {
  const lowest = costs.reduce((a, b) => Math.min(a, b));
  if (lowest < Infinity) choose(costs.indexOf(lowest));
}

map.onpointermove = map.onpointerdown = (event) => {
  const box = picture.getBoundingClientRect();
  const x = ((event.clientX - box.left) / box.width) * width;
  const y = ((event.clientY - box.top) / box.height) * height;
  const gaps = data.places[x < width / 2 ? 0 : 1].map(([u, v]) => Math.hypot(u - x, v - y));
  chooseCheapest(gaps.map((gap) => (gap < 20 ? gap : Infinity)));
};

map.onkeydown = (event) => {
  if (event.key in PAGES) {
    choose((current + PAGES[event.key] + dots.length) % dots.length);
  } else if (event.key in ARROWS) {
    const [[dx, dy], [x, y]] = [ARROWS[event.key], dots[current]];
    const costs = dots.map(([u, v]) => {
      const ahead = (u - x) * dx + (v - y) * dy;
      const aside = Math.abs((u - x) * dy - (v - y) * dx);
      return ahead > 0 ? ahead + 2 * aside : Infinity;
    });
    chooseCheapest(costs);
  } else return;
  event.preventDefault();
  event.stopPropagation();
};

choose(0);
