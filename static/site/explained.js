// The site's own sentence on a limit or an outage, both of which pass. Empty for any other reply.

export function explanation(status, type, body) {
  return [429, 503, 507].includes(status) && type?.startsWith("text/plain") ? body.trim() : "";
}
