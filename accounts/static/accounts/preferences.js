// Shows a theme or a deck as soon as it is picked, before it is saved.

document.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && ["theme", "deck"].includes(target.name)) {
    document.documentElement.dataset[target.name] = target.value;
  }
});
