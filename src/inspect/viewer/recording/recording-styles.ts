export const recordingStyles = `
.scrubber { display: flex; flex: 1 1 260px; align-items: center; gap: 6px; }
.scrubber input { flex: 1; min-width: 0; accent-color: var(--accent); }
.recording-note { flex-basis: 100%; order: 1; display: flex; align-items: start; justify-content: space-between; gap: 8px; color: var(--warn); overflow-wrap: anywhere; }
.recording-note.dim { color: var(--dim); }
`;
