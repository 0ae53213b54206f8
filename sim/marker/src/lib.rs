//! From people's files to verdicts, waveforms and marks.
