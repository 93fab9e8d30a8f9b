// Each line must be reported, which shows that the check still sees.
AbortSignal.timeout(1);
document.querySelector("form")?.requestSubmit();
document.body.showPopover();
[1].toSorted();
requestIdleCallback(() => {});
/(?<=a)b/.test("ab");
(class { static {} });
