import {
  ErrorCodes,
  Message,
  ResponseError,
  type Connection,
  type ConnectionOptions,
} from 'vscode-languageserver';

const AFTER_SHUTDOWN = 'robotsTxt/afterShutdown';

/** Refuses requests before `initialize` and after `shutdown`, as the protocol asks and its library does not. */
export function connectWithLifecycle(connect: (options: ConnectionOptions) => Connection): Connection {
  let [isInitialized, isShutDown] = [false, false];
  const connection = connect({
    messageStrategy: {
      handleMessage(message, next) {
        if (!Message.isRequest(message)) return next(message);
        const request = isShutDown ? { ...message, method: AFTER_SHUTDOWN } : message;
        isInitialized ||= message.method === 'initialize';
        isShutDown ||= message.method === 'shutdown';
        return next(request);
      },
    },
  });
  // The features register at `initialize`, so until then every request ends up here.
  connection.onRequest((method) => {
    if (method === AFTER_SHUTDOWN)
      return new ResponseError(ErrorCodes.InvalidRequest, 'The server is shut down');
    return isInitialized
      ? new ResponseError(ErrorCodes.MethodNotFound, `Unhandled method ${method}`)
      : new ResponseError(ErrorCodes.ServerNotInitialized, 'The server is not initialized');
  });
  return connection;
}
