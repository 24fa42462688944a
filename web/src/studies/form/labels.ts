/** The form's names for the members of a request. */
export const LABELS = {
  scenario: "Scenario",
  runs: "Runs",
  target_error: "Margin",
  seed: "Seed",
  reaction_times: "Reaction times",
  team: "Team",
  win_rate: "Win rate to reach, in %",
  characters: "Characters",
  character: "Character",
  opponent: "Opponent",
  rules: "Rules",
  corner: "Place",
  max_length: "Most skills in a combo",
  max_tries: "Most tries for each opener",
};
