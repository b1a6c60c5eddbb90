// Tags, headers and their errors, each with the file that it comes from.
import type { HostError, HostModel } from '../../../directives/headers/hosts/host-model.ts';
import type { AppliedTag } from '../../../directives/indexability.ts';
import type { RobotsTag } from '../../../directives/page.ts';
import type { DroppedValue } from '../../../generators/pages/head.ts';
import type { SourceFile } from '../../source-file.ts';

export interface LocatedDroppedValue extends DroppedValue {
  readonly uri: string;
}

export interface SourceTag extends AppliedTag {
  readonly source: SourceFile;
}

export interface SourceError extends HostError {
  readonly source: SourceFile;
}

export interface MisplacedFile {
  readonly source: SourceFile;
  /** Relative to the project root. */
  readonly expectedPath: string;
}

/** The host models of one site, and the file of each tag that they return. */
export interface HostConfiguration {
  readonly models: readonly HostModel[];
  readonly sourcesByTag: ReadonlyMap<RobotsTag, SourceFile>;
  /** Rules that the host ignores or rejects. */
  readonly errors: readonly SourceError[];
  /** The `_headers` files that the host does not read. */
  readonly misplacedFiles: readonly MisplacedFile[];
  /** In the configuration of the framework. */
  readonly droppedValues: readonly LocatedDroppedValue[];
}
