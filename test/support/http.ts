import { once } from 'node:events';
import { createServer } from 'node:http';

/** A server on loopback. `routes` maps a path to a body, or to a handler. All else is a 404. */
export async function startHttpServer(routes) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    const route = routes[request.url];
    if (typeof route === 'function') route(request, response);
    else response.writeHead(route === undefined ? 404 : 200).end(route);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { origin: `http://127.0.0.1:${server.address().port}`, server, routes, requests, close };
}

export const respondWithStatus =
  (code, headers = {}) =>
  (_, response) =>
    response.writeHead(code, headers).end('User-agent: *\nDisallow: /in-the-body\n');

export const respondWithRedirect = (location) => respondWithStatus(301, { location });
