// The one classic script. It receives the page's modules and parts, as pages.py explains.

window.zxLoader = {
  parts: {},
  expected: 0,
  received: 0,
  cdn: null,

  declare({ modules, pieces, cdn }) {
    this.expected = pieces;
    this.cdn = cdn;
    const imports = Object.entries(modules).map(([name, source]) => [
      `#${name}`,
      `data:text/javascript;charset=utf-8,${encodeURIComponent(source)}`,
    ]);
    const map = document.createElement("script");
    map.type = "importmap";
    map.textContent = JSON.stringify({ imports: Object.fromEntries(imports) });
    document.head.append(map);
  },

  add(name, base64) {
    this.parts[name] = (this.parts[name] ?? "") + base64;
    this.received += 1;
    // The last fifth of the bar stands for starting Python.
    for (const bar of document.querySelectorAll("progress")) {
      bar.value = (0.8 * this.received) / this.expected;
    }
  },
};
