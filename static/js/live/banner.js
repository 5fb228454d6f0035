// Says that the page is out of touch, and whose fault that is. It matters to a player:
// the clocks stop while the site is down, and run on while their own network is.

const SHOWN_AFTER = 1000;

export const banner = document.getElementById("connection");
let timer;

export const isSiteDown = () => "siteDown" in banner.dataset;

export function blameSite(isDown) {
  banner.toggleAttribute("data-site-down", isDown);
}

export function showBannerSoon() {
  timer ??= setTimeout(() => (banner.hidden = false), SHOWN_AFTER);
}

export function hideBanner() {
  timer = clearTimeout(timer);
  banner.hidden = true;
  blameSite(false);
}
