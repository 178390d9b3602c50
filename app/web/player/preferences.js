"use strict";
/* The reader's language and theme. They start as the browser's, and a choice is remembered. */

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * A browser may refuse to store anything, and then the choice lasts as long as the page.
 * @param {string} name
 * @param {string} [value] to store
 */
function remembered(name, value) {
  try {
    if (value) localStorage.setItem(`jvmscope.${name}`, value);
    return localStorage.getItem(`jvmscope.${name}`);
  } catch {
    return null;
  }
}

const languageChooser = /** @type {HTMLSelectElement} */ (byId("language"));

{
  const root = document.documentElement;
  const offered = [...languageChooser.options].map((option) => option.value);
  const wanted = [remembered("language") ?? "", ...navigator.languages];
  const known = wanted.map((tag) => offered.find((offer) => offer.slice(0, 2) === tag.slice(0, 2)));
  root.lang = languageChooser.value = known.find(Boolean) ?? offered[0];
  languageChooser.addEventListener("change", () => {
    root.lang = languageChooser.value;
    remembered("language", root.lang);
  });

  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const applyTheme = () => {
    const theme = remembered("theme");
    root.classList.toggle("dark", theme ? theme === "dark" : systemIsDark.matches);
  };
  applyTheme();
  systemIsDark.addEventListener("change", applyTheme);
  byId("theme").addEventListener("click", () => {
    remembered("theme", root.classList.toggle("dark") ? "dark" : "light");
  });
}
