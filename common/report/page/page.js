// What all reports have: their data, a title, tables, and the facts at the foot.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);

/** Sets attributes and adds children. A string becomes text, and never markup. */
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function element(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/* exported shape */
function shape(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** The first row is the heading. */
function tableOf([heading, ...rows]) {
  const row = (cells, tag) =>
    element("tr", {}, ...heading.map((_, i) => element(tag, {}, cells[i] || "")));
  return element("table", {}, row(heading, "th"), ...rows.map((cells) => row(cells, "td")));
}

document.title = data.title;
document.querySelector("h1").textContent = data.title;
for (const [label, text] of data.facts) {
  document.getElementById("facts").append(element("dt", {}, label), element("dd", {}, text));
}
