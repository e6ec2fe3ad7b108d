// Lets a form take a place or a door from the map, and draws on the map what a form is aimed at.
//
//   <input data-place="words">   takes a picked place as "x,y"; in the turn's panel, for as long as it is there
//   <select data-door>           takes a picked door, if it is among its options
//   <button data-pick="name">    asks for one pick for that field, and steps a dialog aside meanwhile
//   <span data-area="x,y …" data-radius data-rim data-caught="keys">   is drawn as its rim, a circle or a line, with those ringed
import { marks, ringAbout, say, tokenOf } from "./controls.js";
import { lineThrough, map, placeOf, placesIn, svg } from "./map.js";

const dialog = document.getElementById("dialog");
const layer = marks();
let asked; // The field whose button was pressed.

const fields = () => (asked ? [asked] : [...document.querySelectorAll("#turn :is([data-place], [data-door]):not(:disabled)")]);

export function placingHint() {
  const field = asked ?? fields().find((each) => "place" in each.dataset);
  return field && (field.dataset.place || ("door" in field.dataset ? "Pick a door" : "Pick a place"));
}

/** Whether a form took the pick. */
export function place(pick) {
  const hasDoor = (field) => pick.kind === "door" && [...(field.options ?? [])].some(({ value }) => value === pick.key);
  const field = fields().find(hasDoor) ?? fields().find((each) => "place" in each.dataset);
  if (!field) return Boolean(asked);
  const { x, y } = pick.kind === "token" ? placeOf(pick.element) : pick;
  field.value = hasDoor(field) ? pick.key : `${x},${y}`;
  // Not until the click has ended, or it would land on the dialog as that comes back.
  setTimeout(stopPlacing);
  field.dispatchEvent(new Event("input", { bubbles: true }));
  return true;
}

// A modal dialog makes the rest of the page inert. It is opened again at once, or closing would empty it.
function setAside(isAside) {
  if (!dialog.open || dialog.classList.contains("is-aside") === isAside) return;
  dialog.close();
  dialog.classList.toggle("is-aside", isAside);
  if (isAside) dialog.show();
  else dialog.showModal();
}

export function stopPlacing() {
  if (!asked) return;
  const { form } = asked;
  asked = undefined;
  setAside(false);
  form?.querySelector("[data-primary], [type=submit]")?.focus({ preventScroll: true });
  draw();
}

document.addEventListener("click", ({ target, detail }) => {
  const button = target.closest("[data-pick]");
  if (!button) return;
  asked = button.form.elements[button.dataset.pick];
  setAside(true);
  map.element.dispatchEvent(new Event("map:asked"));
  map.element.scrollIntoView({ block: "nearest" });
  if (!detail) map.startCursor();
  draw();
});

function draw() {
  if (asked && !asked.isConnected) return stopPlacing();
  const aim = tokenOf(document.querySelector("#turn select[name=target]")?.value);
  const drawn = aim ? [ringAbout(aim, "aim")] : [];
  for (const { dataset } of document.querySelectorAll("form [data-area]")) {
    const [places, radius] = [placesIn(dataset.rim || dataset.area), Number(dataset.radius)];
    if (radius && places.length === 1) drawn.push(svg("circle", { class: "map-area", cx: places[0].x, cy: places[0].y, r: radius }));
    else if (places.length) drawn.push(svg("path", { class: "map-area", d: `${lineThrough(places)}z` }));
    drawn.push(...(dataset.caught ?? "").split(" ").map(tokenOf).filter(Boolean).map((token) => ringAbout(token, "caught")));
  }
  const isSame = drawn.length === layer.children.length && drawn.every((each, index) => each.isEqualNode(layer.children[index]));
  if (!isSame) layer.replaceChildren(...drawn);
  const isPlacing = Boolean(placingHint());
  if (isPlacing || map.element.classList.contains("is-placing")) say();
  map.element.classList.toggle("is-placing", isPlacing);
}

for (const name of ["input", "turn:drawn", "live:pushed", "htmx:after:swap"]) document.addEventListener(name, draw);
map.element.addEventListener("map:drawn", draw);
dialog.addEventListener("close", draw);
