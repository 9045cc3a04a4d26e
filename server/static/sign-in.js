// The server's own link has the token after a "#", which no request, log or proxy sees.

const token = new URLSearchParams(location.hash.slice(1)).get("token");
if (token) {
  history.replaceState(null, "", location.pathname + location.search);
  const fields = document.querySelector("form.sign-in").elements;
  fields.token.value = token;
  fields.name.focus();
}
