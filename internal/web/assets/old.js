// Tells a browser that it is too old for the page. This file must run in any browser, so it is ES5 and not a module.
document.addEventListener("DOMContentLoaded", function () {
  // Each test is a CSS feature that came with the oldest browsers that will do. A page that is for TVs asks for less.
  var needs = document.body.hasAttribute("data-tv")
    ? { test: "(width: min(1px, 1vw))", oldest: "Chrome 79, Safari 15 or Firefox 89" }
    : { test: "(aspect-ratio: 1)", oldest: "Safari 15, Chrome 88 or Firefox 89" };
  if (window.CSS && CSS.supports && CSS.supports(needs.test)) return;
  var notice = document.body.insertBefore(document.createElement("p"), document.body.firstChild);
  notice.id = "old";
  notice.textContent = "This browser is too old for this page. It needs " + needs.oldest + ", or newer.";
});
