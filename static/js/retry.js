// Sends again a form that the server had no room for.

const button = document.getElementById("retry");
const timer = setTimeout(() => button.click(), button.dataset.seconds * 1000);

button.addEventListener("click", () => clearTimeout(timer));
document.getElementById("retry-promise").hidden = false;
