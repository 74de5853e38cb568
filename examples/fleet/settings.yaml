defaultLabels: { owner: platform }
