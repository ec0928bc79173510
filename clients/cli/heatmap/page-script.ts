/** Frames the visible lines on the charts, and scrolls the source when the charts are clicked or dragged. */
export const SCRIPT: string = `
for (const view of document.querySelectorAll("[data-lines]")) {
  const source = view.querySelector(".source");
  const track = view.querySelector(".track");
  const frame = view.querySelector(".window");
  const shareAt = (event) => (event.clientX - track.getBoundingClientRect().left) / track.clientWidth;
  const showFrame = () => {
    frame.style.left = (100 * source.scrollTop) / source.scrollHeight + "%";
    frame.style.width = (100 * source.clientHeight) / source.scrollHeight + "%";
    frame.style.display = source.scrollHeight > source.clientHeight ? "block" : "none";
  };
  const follow = (event) => {
    track.title = "line " + Math.max(1, Math.ceil(shareAt(event) * view.dataset.lines));
    if (event.buttons === 1) source.scrollTop = shareAt(event) * source.scrollHeight - source.clientHeight / 2;
  };
  source.addEventListener("scroll", showFrame);
  new ResizeObserver(showFrame).observe(source);
  track.addEventListener("pointermove", follow);
  track.addEventListener("pointerdown", (event) => {
    track.setPointerCapture(event.pointerId);
    follow(event);
  });
}
`;
