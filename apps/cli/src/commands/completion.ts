import { Argument, type Command } from "commander";
import { showText } from "../output/print.ts";
import { subcommand } from "./options.ts";

/** Each asks `headgate __complete`, and offers files when that has nothing to say. */
const SCRIPTS = {
  bash: `_headgate() {
  local IFS=$'\\n'
  COMPREPLY=($(headgate __complete -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null))
}
complete -o default -F _headgate headgate
`,
  zsh: `_headgate() {
  local -a found
  found=(\${(f)"$(headgate __complete -- "\${(@)words[2,CURRENT]}" 2>/dev/null)"})
  if (( $#found )); then compadd -a found; else _files; fi
}
compdef _headgate headgate
`,
  fish: `function __headgate_complete
  set -l current (commandline -ct)
  headgate __complete -- (commandline -opc)[2..-1] "$current" 2>/dev/null | string match -r '.+'
  or __fish_complete_path "$current"
end
complete -c headgate -f -a '(__headgate_complete)'
`,
};

export function completionCommands(program: Command): void {
  subcommand(program, "completion", "Print the script that completes commands and options in a shell", [
    "source <(headgate completion bash)   # in ~/.bashrc",
    "source <(headgate completion zsh)    # in ~/.zshrc, after compinit",
    "headgate completion fish > ~/.config/fish/completions/headgate.fish",
  ])
    .addArgument(new Argument("<shell>").choices(Object.keys(SCRIPTS)))
    .action((shell: keyof typeof SCRIPTS) => showText({ script: SCRIPTS[shell] }, SCRIPTS[shell]));

  program.command("__complete [words...]", { hidden: true }).action((words: string[]) => {
    const typed = words.pop() ?? "";
    for (const word of candidates(program, words, typed)) if (word.startsWith(typed)) console.log(word);
  });
}

function candidates(program: Command, before: string[], typed: string): readonly string[] {
  let command = program;
  for (const word of before) {
    command = command.commands.find((child) => [child.name(), child.alias()].includes(word)) ?? command;
  }
  const help = command.createHelp();
  const options = [...help.visibleOptions(command), ...help.visibleGlobalOptions(command)];
  const last = before.at(-1);
  const open = last && options.find(({ long, short, required }) => required && [long, short].includes(last));
  if (open) return open.argChoices ?? [];
  if (typed.startsWith("-")) return options.flatMap(({ long }) => long ?? []);
  const choices = command.registeredArguments[0]?.argChoices ?? [];
  if (choices.length > 0) return before.some((word) => choices.includes(word)) ? [] : choices;
  return help.visibleCommands(command).map((child) => child.name());
}
