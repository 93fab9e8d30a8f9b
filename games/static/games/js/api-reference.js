// Draws the OpenAPI schema with Swagger UI, which a classic script has put on `window`.

const root = /** @type {HTMLElement} */ (document.getElementById("swagger-ui"));
const SwaggerUI = /** @type {(options: object) => void} */ (Reflect.get(window, "SwaggerUIBundle"));

/**
 * Lets "Try it out" act as whoever is logged in.
 * @param {{headers: Record<string, string | undefined>}} request
 */
function withCsrfToken(request) {
  request.headers["X-CSRFToken"] = root.dataset.csrf;
  return request;
}

/** Swagger UI leaves a parameter's menu, and the body's box, with no name for a screen reader. */
function labelControls() {
  for (const control of root.querySelectorAll("select, textarea")) {
    const name = control.closest("[data-param-name]")?.getAttribute("data-param-name");
    control.setAttribute("aria-label", name ?? "Request body");
  }
}

new MutationObserver(labelControls).observe(root, { childList: true, subtree: true });
SwaggerUI({
  domNode: root,
  url: root.dataset.schema,
  validatorUrl: null,
  syntaxHighlight: false,
  defaultModelsExpandDepth: -1,
  requestInterceptor: withCsrfToken,
});
