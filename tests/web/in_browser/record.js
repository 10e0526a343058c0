// For a driver that reports neither errors nor downloads: the page keeps them for the test.

/** @type {string[]} */
const faults = [];
Object.assign(window, { faults });
console.error = (...words) => faults.push(words.join(" "));
addEventListener("error", ({ message }) => faults.push(message ?? "a file is missing"), true);
addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));

HTMLAnchorElement.prototype.click = async function () {
  Object.assign(window, { downloaded: await (await fetch(this.href)).text() });
};
