; The Windows installer, for one user and with no administrator's rights.
; building.py defines VERSION, FOLDER, ICON and OUTPUT.

!define NAME "Falling Down Studio"
!define STUDIO "$INSTDIR\fd-studio.exe"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\FallingDownStudio"

Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
SetCompressorDictSize 32
Name "${NAME}"
BrandingText "${NAME} ${VERSION}"
OutFile "${OUTPUT}"
; There is no page on which to choose it, so it is never a folder that holds other things.
InstallDir "$LOCALAPPDATA\Programs\${NAME}"

!include LogicLib.nsh
!include MUI2.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_LICENSEPAGE_BUTTON "Install"
!define MUI_LICENSEPAGE_TEXT_BOTTOM "It will be installed for you alone, in $INSTDIR."
!define MUI_FINISHPAGE_RUN "${STUDIO}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "${NAME} will be removed. Your courses, replays, records and settings will stay."
!insertmacro MUI_PAGE_LICENSE "${FOLDER}\licences\README.txt"
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program cannot be opened for writing. It may have unsaved work, so it is never killed.
!macro WaitUntilClosed PROGRAM
  ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}.exe"
    ClearErrors
    FileOpen $0 "$INSTDIR\${PROGRAM}.exe" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL "${NAME} is running. Save your work and close it." /SD IDCANCEL IDRETRY +2
    Abort "${NAME} is running, so nothing was changed."
  ${Loop}
!macroend

; Only what an installer has put there: the user may have saved a course beside it.
!macro RemoveProgram
  !insertmacro WaitUntilClosed fd-studio
  !insertmacro WaitUntilClosed fd-tool
  !insertmacro WaitUntilClosed fd-render
  RMDir /r "$INSTDIR\_internal"
  RMDir /r "$INSTDIR\licences"
  Delete "${STUDIO}"
  Delete "$INSTDIR\fd-tool.exe"
  Delete "$INSTDIR\fd-render.exe"
!macroend

!macro Associate SUFFIX DESCRIPTION
  WriteRegStr HKCU "Software\Classes\.${SUFFIX}" "" "FallingDownStudio.${SUFFIX}"
  WriteRegStr HKCU "Software\Classes\FallingDownStudio.${SUFFIX}" "" "${DESCRIPTION}"
  WriteRegStr HKCU "Software\Classes\FallingDownStudio.${SUFFIX}\DefaultIcon" "" "${STUDIO},0"
  WriteRegStr HKCU "Software\Classes\FallingDownStudio.${SUFFIX}\shell\open\command" "" '"${STUDIO}" "%1"'
!macroend

!macro Dissociate SUFFIX DESCRIPTION
  DeleteRegKey HKCU "Software\Classes\FallingDownStudio.${SUFFIX}"
  ReadRegStr $0 HKCU "Software\Classes\.${SUFFIX}" ""
  ${If} $0 == "FallingDownStudio.${SUFFIX}"
    DeleteRegKey HKCU "Software\Classes\.${SUFFIX}"
  ${EndIf}
!macroend

!macro ForEachFileType ACTION
  !insertmacro ${ACTION} fdpack "Falling Down course pack"
  !insertmacro ${ACTION} fdreplay "Falling Down replay"
  !insertmacro ${ACTION} fdreplays "Falling Down replays"
  ; SHCNE_ASSOCCHANGED, on which Explorer reads them again.
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  ; An older release's libraries must not mix with these.
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${FOLDER}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${STUDIO}"
  !insertmacro ForEachFileType Associate
  WriteRegStr HKCU "${ENTRY}" DisplayName "${NAME}"
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "${STUDIO}"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  !insertmacro ForEachFileType Dissociate
  DeleteRegKey HKCU "${ENTRY}"
  Delete "$SMPROGRAMS\${NAME}.lnk"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
SectionEnd
