// The toolbar of a sheet that the browser prints itself.

document.querySelector("[data-print]").addEventListener("click", () => window.print());

// Only some browsers print in a page's margins, where the private mark belongs.
document.documentElement.classList.toggle("prints-margins", "CSSMarginRule" in window);
