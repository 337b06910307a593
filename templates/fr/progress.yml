# Un long balayage.

sweep.listing: Liste des pull requests
sweep.progress: "Pull requests examinées : {{ done }} sur {{ total }}"
