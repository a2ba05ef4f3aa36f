- id: aego-check
  name: aego check
  description: Report what the Aego engine would refuse, ignore or misread.
  language: golang
  entry: aego check --strict
  files: (^|/)project\.aego$|\.scenario\.aego$|(^|/)scripts/.*\.aes$|(^|/)(assets|scenes|scripts|prefabs)/.*\.ae(scene|prefab|preset|anim)$|\.aeinput$
  require_serial: true
- id: aego-fmt
  name: aego fmt
  description: Lay Aego project and scenario files out as the engine writes them.
  language: golang
  entry: aego fmt
  files: (^|/)project\.aego$|\.scenario\.aego$
