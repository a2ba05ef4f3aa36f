// Package aegofile reads, prints and edits text in the Aego engine's file
// syntax: project files, scenes, sidecars and scenarios. It knows no setting.
//
// [Parse] gives a tree with byte ranges and a [Diagnostic] for each mistake. It
// reports no error for exactly the texts that the engine's parser accepts, plus
// blocks in angle brackets, which get a warning. [Format] prints a tree in the
// engine's layout. The methods of [File] describe small changes as an [Edit],
// which [Apply] carries out without touching any other byte.
//
// Each kind of mistake is a [Rule], and [Rules] lists those that Parse reports.
package aegofile
