// Tells a browser that is too old for the page so. This file must run in any browser, so it is
// ES5 and no module. Its tag's data-needs is a CSS declaration that dates the oldest that will do.
(function () {
  var tag = document.querySelector("script[data-needs]");
  if (!tag || (window.CSS && CSS.supports && CSS.supports("(" + tag.getAttribute("data-needs") + ")"))) return;
  var notice = document.createElement("p");
  notice.id = "old";
  notice.appendChild(document.createTextNode("This browser is too old for this page. It needs " + tag.getAttribute("data-oldest") + ", or newer."));
  document.addEventListener("DOMContentLoaded", function () {
    document.body.className = "old";
    document.body.appendChild(notice);
  });
})();
