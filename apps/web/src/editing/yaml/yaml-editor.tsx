import { acceptCompletion, autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { bracketMatching, HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, type Text } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  keymap,
  lineNumbers,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";
import type { Issue } from "@headgate/shared";
import { tags } from "@lezer/highlight";
import { useEffect, useEffectEvent, useRef } from "react";
import { type Known, suggest } from "./suggest.ts";
import styles from "./yaml-editor.module.css";

interface YamlEditorProps {
  label: string;
  value: string;
  onChange(text: string): void;
  issues: readonly Issue[];
  warnings?: readonly Issue[];
  /** For a manifest, whose keys and values it then completes. */
  known?: Known;
  /** A line to put the cursor on. A new object asks again. */
  target?: { line?: number };
  readOnly?: boolean;
}

const fromOutside = Annotation.define<boolean>();

const colours = HighlightStyle.define([
  { tag: tags.definition(tags.propertyName), class: styles.key },
  { tag: tags.string, class: styles.string },
  { tag: [tags.comment, tags.meta], class: styles.comment },
  { tag: [tags.labelName, tags.typeName], class: styles.expression },
]);

const expressionMarks = new MatchDecorator({
  regexp: /(?<!\$)\$\{[^}]*\}/g,
  decoration: Decoration.mark({ class: styles.expression }),
});
const expressions = ViewPlugin.define(
  (view) => ({
    marks: expressionMarks.createDeco(view),
    update(update: ViewUpdate) {
      this.marks = expressionMarks.updateDeco(update, this.marks);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);

function lineAt(text: Text, number = 1) {
  const line = text.line(Math.min(Math.max(number, 1), text.lines));
  return { from: line.to - line.text.trimStart().length, to: line.to };
}

/** Import it lazily: it brings CodeMirror. */
export default function YamlEditor({
  label,
  value,
  onChange,
  issues,
  warnings,
  known,
  target,
  readOnly,
}: YamlEditorProps) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);

  /** Texts that were typed here and have yet to come back as `value`. React may lag a key press behind. */
  const echoes = useRef<string[]>([]);

  const report = useEffectEvent((typed: string) => {
    const text = value.includes("\r\n") ? typed.replaceAll("\n", "\r\n") : typed;
    echoes.current.push(text);
    onChange(text);
  });
  const complete = useEffectEvent((context: CompletionContext) => {
    if (!known) return null;
    const result = suggest(context.state.doc.toString(), context.pos, known);
    // After Enter nothing is offered, so that a second Enter makes a blank line.
    const wanted = context.explicit || result.from < context.pos || context.matchBefore(/: |\$\{/);
    return wanted ? { ...result, validFor: /^[\w.-]*$/ } : null;
  });
  const textNow = useEffectEvent(() => value);

  useEffect(() => {
    const editor = new EditorView({
      parent: parent.current ?? undefined,
      doc: textNow(),
      extensions: [
        lintGutter(),
        lineNumbers(),
        history(),
        highlightActiveLine(),
        highlightActiveLineGutter(),
        bracketMatching(),
        yaml(),
        syntaxHighlighting(colours),
        expressions,
        autocompletion({ override: [(context) => complete(context)], icons: false }),
        // Tab is otherwise left to the browser, so that the keyboard is never trapped here.
        keymap.of([
          { key: "Tab", run: acceptCompletion },
          ...lintKeymap,
          ...searchKeymap,
          ...historyKeymap,
          ...defaultKeymap,
        ]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        EditorState.readOnly.of(readOnly ?? false),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((change) => change.annotation(fromOutside)))
            report(state.doc.toString());
        }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, [label, readOnly]);

  useEffect(() => {
    const editor = view.current;
    const echo = echoes.current.indexOf(value);
    echoes.current = echo < 0 ? [] : echoes.current.slice(echo + 1);
    if (!editor || echo >= 0 || editor.state.doc.eq(editor.state.toText(value))) return;
    editor.dispatch({
      changes: { from: 0, to: editor.state.doc.length, insert: value },
      annotations: fromOutside.of(true),
    });
  }, [value]);

  useEffect(() => {
    const editor = view.current;
    if (!editor) return;
    const marks = (severity: Diagnostic["severity"], found: readonly Issue[] = []) =>
      found.map(({ line, detail }): Diagnostic => ({ ...lineAt(editor.state.doc, line), severity, message: detail }));
    editor.dispatch(setDiagnostics(editor.state, [...marks("error", issues), ...marks("warning", warnings)]));
  }, [issues, warnings]);

  useEffect(() => {
    const editor = view.current;
    if (!editor || target?.line === undefined) return;
    const { from } = lineAt(editor.state.doc, target.line);
    editor.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
    editor.focus();
  }, [target]);

  return <div ref={parent} className={styles.editor} />;
}
