// The server's API. Paths are relative, so that the page also works under a proxy's prefix.

// An id64 can pass 2^53, where JavaScript's numbers round, so each is kept as a string. Inside a
// string every quote is escaped, so the pattern matches only keys.
export const parse = (text) => JSON.parse(text.replace(/"(id64|removed)":(\d+)/g, '"$1":"$2"'));

// Throws the API's error object, or one like it.
async function ask(path, options) {
  let response, reply;
  try {
    response = await fetch(path, options);
    reply = parse(await response.text());
  } catch {
    throw {
      code: "unreachable",
      message: response ? `The server answered with status ${response.status}. Try again.`
                        : "The server cannot be reached.",
    };
  }
  if (!response.ok) throw reply.error ?? { message: `Status ${response.status}` };
  return reply;
}

export const get = (path, params = {}) => ask(`${path}?${new URLSearchParams(params)}`);

export const post = (path, body, signal) =>
  ask(path, { method: "POST", body: JSON.stringify(body), signal });
