/**
 * The messages beyond LSP between the VS Code client and the server. The server words every result, so the client
 * decides nothing about robots.txt. A request with invalid input rejects with a message for the user.
 */
import type { Localized } from '../server/src/base/message.ts';
import type { DirectoryEntry, FileStat } from '../server/src/project/host.ts';
import type { RobotsSnapshot } from '../server/src/service/comparison/list-changes.ts';
import type { Service } from '../server/src/service/index.ts';
import type { DocumentParams } from '../server/src/service/input.ts';
import type { FetchFailure, FetchRequest, FetchResponse } from './fetch-once.ts';

export type { Location, Range } from '../server/src/base/span.ts';
export type { Localized, RobotsSnapshot };

export interface InitializationOptions {
  /** The client has the `robotsTxt.*` commands, and answers `ClientRequests`. */
  readonly isRobotsTxtClient?: boolean;
  /** The URI of docs/checks.md. */
  readonly checksUri?: string;
}

type EditorUseCases = Service['editor'];

/** One request for each use case in `service.editor`. */
export type ServerRequests = {
  [Name in keyof EditorUseCases as `robotsTxt/${Name}`]: (
    params: Parameters<EditorUseCases[Name]>[0],
  ) => Localized<Awaited<ReturnType<EditorUseCases[Name]>>>;
};

/** The result of a request, as the client receives it. */
export type ResultOf<Name extends keyof EditorUseCases> = Localized<
  Awaited<ReturnType<EditorUseCases[Name]>>
>;

export type ParamsOf<Request extends (params: never) => unknown> = Parameters<Request>[0];

/** With `progressId`, the use case gets an `onProgress` parameter whose calls become `robotsTxt/progress` notifications. */
export interface ProgressParams {
  readonly progressId?: number;
}

export interface ProgressReport extends Required<ProgressParams> {
  readonly doneCount: number;
  readonly totalCount: number;
}

export interface ServerNotifications {
  /** LSP does not tell how an editor decoded a file. */
  'robotsTxt/didLearnEncoding': DocumentParams & { encoding: string };
  /** A commit or a checkout happened. */
  'robotsTxt/didChangeBaseline': object;
}

export interface ClientNotifications {
  /** A document or a file changed, so any earlier result may be stale. It is debounced. */
  'robotsTxt/didChangeWorkspace': object;
}

export interface ClientRequests {
  /** `content` is in base64. */
  'robotsTxt/readFile': (params: DocumentParams & { limit: number }) => { content: string } | FileError;
  'robotsTxt/listDirectory': (params: DocumentParams) => DirectoryEntry[] | FileError;
  'robotsTxt/stat': (params: DocumentParams) => FileStat | FileError | null;
  /** The body is in base64. */
  'robotsTxt/fetch': (params: FetchRequest) => FetchResponse<string> | FetchFailure;
  'robotsTxt/baseline': (params: DocumentParams) => Baseline | null;
}

export interface FileError {
  readonly error: string;
}

export interface Baseline extends RobotsSnapshot {
  readonly kind: 'head' | 'saved';
  /** HEAD has no such file, so `text` is empty. */
  readonly isNewFile?: boolean;
}
