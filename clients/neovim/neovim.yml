# The globals that selene may assume. lua-language-server checks what is inside `vim`.
base: lua51
globals:
  vim:
    any: true
