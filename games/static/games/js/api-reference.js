// Draws the OpenAPI schema with Swagger UI, which a classic script has put on `window`.

const root = /** @type {HTMLElement} */ (document.getElementById("swagger-ui"));
const SwaggerUI = /** @type {(options: object) => void} */ (Reflect.get(window, "SwaggerUIBundle"));
const darkDevice = matchMedia("(prefers-color-scheme: dark)");

function followTheme() {
  const { classList, dataset } = document.documentElement;
  classList.toggle("dark-mode", dataset.theme === "auto" ? darkDevice.matches : dataset.theme === "dark");
}

/**
 * Lets "Try it out" act as whoever is logged in.
 * @param {{headers: Record<string, string | undefined>}} request
 */
function withCsrfToken(request) {
  request.headers["X-CSRFToken"] = root.dataset.csrf;
  return request;
}

followTheme();
darkDevice.addEventListener("change", followTheme);
SwaggerUI({
  domNode: root,
  url: root.dataset.schema,
  deepLinking: true,
  validatorUrl: null,
  syntaxHighlight: false,
  defaultModelsExpandDepth: -1,
  requestInterceptor: withCsrfToken,
});
