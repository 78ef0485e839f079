import { lazy, type ReactElement, Suspense } from "react";

interface Props {
  text: string;
  /** A description also takes emphasis and lists. */
  isDescription?: boolean;
}

/** Matches every text that might hold an address, or emphasis or a list. Any other needs no library. */
const MAY_HAVE = { address: /\S[.:@]\S/, marks: /[*_\\]|^\s*([-+]|\d+[.)])\s/m };

function PlainProse({ text }: Props): ReactElement {
  return <p className="prose">{text}</p>;
}

const RenderedProse = lazy(() =>
  import("./text-html.ts").then(
    ({ descriptionHtml, textHtml }) => ({
      default: ({ text, isDescription }: Props): ReactElement => (
        <div
          className="prose rendered"
          dangerouslySetInnerHTML={{ __html: (isDescription ? descriptionHtml : textHtml)(text) }}
        />
      ),
    }),
    () => ({ default: PlainProse }),
  ),
);

/** Shows what a member wrote, with its addresses as links. */
export function Prose(props: Props): ReactElement {
  const { text, isDescription } = props;
  const plain = <PlainProse text={text} />;
  if (!MAY_HAVE.address.test(text) && !(isDescription && MAY_HAVE.marks.test(text))) return plain;
  return (
    <Suspense fallback={plain}>
      <RenderedProse {...props} />
    </Suspense>
  );
}
