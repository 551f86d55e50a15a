import type { VNode } from 'preact';

const paths = {
  play: 'M5 3l8 5-8 5z',
  pause: 'M5.5 3v10M10.5 3v10',
  step: 'M3.5 3l6.5 5-6.5 5zM12.5 3v10',
  stop: 'M4 4h8v8H4z',
  record: 'M8 4a4 4 0 100 8 4 4 0 000-8z',
  open: 'M2 4h4l1.5 1.5H14V13H2z',
  save: 'M8 2v8M4.5 7L8 10.5 11.5 7M3 13.5h10',
  theme: 'M8 2.5a5.5 5.5 0 100 11 5.5 5.5 0 000-11zM8 2.5v11M8 5.5h4.5M8 8h5.5M8 10.5h4.5',
  plus: 'M8 3.5v9M3.5 8h9',
  minus: 'M3.5 8h9',
  fit: 'M3 6V3h3M10 3h3v3M13 10v3h-3M6 13H3v-3',
  expand: 'M9.5 3H13v3.5M13 3L9 7M6.5 13H3V9.5M3 13l4-4',
};

interface Props {
  readonly icon: keyof typeof paths;
  readonly label: string;
  readonly pressed?: boolean;
  readonly disabled?: boolean;
  readonly onClick: () => void;
}

export function IconButton({ icon, label, pressed, disabled, onClick }: Props): VNode {
  return (
    <button
      class={`icon ${icon}`}
      title={label}
      aria-label={label}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={onClick}
    >
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={paths[icon]} />
      </svg>
    </button>
  );
}
