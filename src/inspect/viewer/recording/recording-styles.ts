export const recordingStyles = `
.toolbar input[type="range"] { flex: 1; width: 40px; accent-color: var(--accent); }
`;
