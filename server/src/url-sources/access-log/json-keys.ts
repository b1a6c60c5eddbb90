/**
 * The keys of each field in JSON logs, by priority. A dot descends into an object, and case is ignored.
 * Each list has the keys of Caddy, Cloudflare, Traefik, Vercel and Google Cloud, then those that nginx users choose.
 */
export const JSON_KEYS = {
  userAgent: `request.headers.user-agent ClientRequestUserAgent request_User-Agent proxy.userAgent httpRequest.userAgent
    http_user_agent user_agent userAgent user-agent httpUserAgent request_user_agent user_agent.original
    request.user_agent request.userAgent http.user_agent req.headers.user-agent headers.user-agent agent ua`,
  method: `request.method ClientRequestMethod RequestMethod proxy.method httpRequest.requestMethod
    request_method method http_method verb http.request.method http.method req.method`,
  /** With the query. */
  target: `request.uri ClientRequestURI RequestPath proxy.path httpRequest.requestUrl
    request_uri requestUri request_url requestUrl url.original request.url req.url`,
  /** `GET /a HTTP/1.1`. */
  requestLine: 'request request_line',
  /** The query may be in a field of its own, or absent. */
  path: 'ClientRequestPath url path request_path uri url.path http.url request.path',
  query: 'ClientRequestQuery args query_string queryString query request_query url.query',
  host: `request.host ClientRequestHost RequestHost proxy.host
    http_host vhost request_host host server_name domain url.domain req.headers.host`,
  time: `ts EdgeStartTimestamp StartUTC proxy.timestamp timestamp
    time_iso8601 time_local msec @timestamp time date datetime start_time EdgeEndTimestamp`,
  clientAddress: `request.client_ip request.remote_ip request.remote_addr ClientIP ClientHost proxy.clientIp httpRequest.remoteIp
    remote_addr remoteAddr remote_ip remoteIp client_ip ip remote client  client.ip source.ip`,
  forwardedFor: 'request.headers.x-forwarded-for http_x_forwarded_for x_forwarded_for x-forwarded-for xff',
  /** Vercel writes a record for each line that a function logs. */
  requestId: 'requestId',
  /** Container runtimes and log shippers wrap the server's line. */
  wrappedLine: 'log message textPayload',
} as const;

export type JsonField = keyof typeof JSON_KEYS;
