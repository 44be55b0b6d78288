// Sends the page's calls to the server that test_marking.py has started.

import { refusedFor, setTransport } from "../../../static/js/client/transport.js";

setTransport(async (request) => {
  const { path, body } = request();
  const headers = { "Content-Type": "application/json" };
  const sent = { method: "POST", headers, body: JSON.stringify(body) };
  const response = await fetch(`${process.env.SERVER}/api/v1/${path}`, sent);
  if (!response.ok) throw refusedFor(await response.json());
  return response.json();
});
