export const stageStyles = `
.stage svg { flex: 1; min-height: 0; }
`;
