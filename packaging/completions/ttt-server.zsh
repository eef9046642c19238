#compdef ttt-server

_arguments \
  "--port=[the port]:n: " \
  "--public[let other machines in]" \
  "--bind=[listen on that address alone]:address: " \
  "--tls-port=[also listen for TLS on that port]:n: " \
  "--tls-cert=[the certificate chain, in PEM]:file:_files" \
  "--tls-key=[its private key, in PEM]:file:_files" \
  "--web-port=[also serve the web page on that port]:n: " \
  "--https-port=[also serve the web page over TLS on that port]:n: " \
  "--web-url=[where outsiders reach the page, for invitation links]:url: " \
  "--db=[the database, or none]:path:_files" \
  "--sync=[what commits survive]:mode:(normal full)" \
  "--keep-days=[forget finished rounds after N days]:n: " \
  "--grace=[hold a dropped player's seat so long]:seconds: " \
  "--idle=[close idle connections outside a game]:seconds: " \
  "--max-connections=[in all]:n: " \
  "--max-per-address=[from one address]:n: " \
  "--max-held=[games held for absent players]:n: " \
  "--exempt=[addresses free of the limits on one address]:networks: " \
  "--trust-proxy=[believe these proxies about web visitors]:networks: " \
  "--threads=[for searches]:n: " \
  "--no-chat[refuse SAY]" \
  "--log-level=[how much to log]:level:(error warn info debug)" \
  "--no-solve[refuse SOLVE and ANALYSE]" \
  "--members-only[only players from ttt-admin add may play or chat]" \
  "--no-forget[members cannot delete themselves]" \
  "--help[show this help]" \
  "--version[show the version]"
