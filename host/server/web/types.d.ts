// What the server tells the pages for practice.

import type { Shape } from "../../report/web/types.js";

export interface Settings {
  game: string;
  seats: number;
  house_bots: { name: string; about: string }[];
  is_ladder: boolean;
  /** The team that is signed in. */
  team: string | null;
}

export interface PlaygroundSettings extends Settings {
  languages: Language[];
  /** The address of the editor's script. */
  editor: string;
  /** Whether a bot's files on this machine take the editor's place. */
  watched: boolean;
}

export interface Language {
  name: string;
  title: string;
  /** The starter's main file, and its text. */
  file: string;
  source: string;
}

/** A draft's results against one house bot. */
export interface Level {
  name: string;
  won: number;
  drawn: number;
  lost: number;
  beaten: boolean;
  loss: { board: number; seat: number } | null;
}

/** All that a person's seat may know. Once the match is over, only the first three keys are there. */
export interface Turn<Setup = unknown, Observation = unknown> {
  seat: number;
  names: string[];
  over: boolean;
  step: number;
  setup: Setup;
  observation: Observation;
  legal: unknown[];
  picture: { width: number; height: number; caption: string | null; shapes: Shape[] } | null;
}

/** One game's board and buttons for a person. */
export interface Seat {
  element: HTMLElement;
  /** Shows the next turn, and says in words what has happened. */
  show(turn: Turn): string;
  /** Gives true if the key meant something. */
  press?(event: KeyboardEvent): boolean;
}

export type SeatMaker = (first: Turn, play: (command: unknown) => void) => Seat;
